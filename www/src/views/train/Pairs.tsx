// The first pairs as they were parsed, and the form for the user's own pairs.

import type { JSX } from "preact";
import { count } from "../../language/format";
import { useStore, useWording } from "../../state/context";
import { useTraining } from "../../train/session";
import { Choice, useTyping } from "../../widgets/fields";

const SHOWN = 30;

function Own(): JSX.Element {
  const t = useWording();
  const { own, changeOwn } = useTraining();
  const { params, amend } = useStore();
  const { pasted, files, swapped, header, separator } = own.value;
  return (
    <div class="own lead">
      <textarea
        {...useTyping<HTMLTextAreaElement>(pasted, (pasted) => changeOwn({ pasted, files: [] }))}
        aria-label={t("Your pairs")}
        placeholder={t(
          "Paste one pair a line, with a tab, comma or semicolon between source and target. Or drop a file, or two aligned files, on the page.",
        )}
        rows={4}
      />
      <div class="actions">
        <label class="action file">
          {t("Open files…")}
          <input
            type="file"
            multiple
            onChange={({ currentTarget }) => {
              changeOwn({ files: [...(currentTarget.files ?? [])] });
              currentTarget.value = "";
            }}
          />
        </label>
        <button
          type="button"
          class="action"
          aria-pressed={swapped}
          onClick={() => changeOwn({ swapped: !swapped })}
        >
          {t("Swap columns")}
        </button>
        <label class="labelled">
          <input type="checkbox" checked={header} onChange={() => changeOwn({ header: !header })} />
          {t("The first row is a header")}
        </label>
        <Choice
          label={t("Separator")}
          options={{
            auto: t("find it"),
            tab: t("tab"),
            comma: t("comma"),
            semicolon: t("semicolon"),
          }}
          value={separator ?? "auto"}
          onChange={(to) => changeOwn({ separator: to === "auto" ? null : to })}
        />
        <Choice
          label={t("Tokens")}
          options={{ pieces: t("word pieces"), words: t("words"), characters: t("characters") }}
          value={params.value.tokens}
          onChange={(tokens) => amend({ tokens })}
        />
      </div>
      {files.length > 0 && (
        <p class="note">{t("From {files}", { files: t.listed(files.map(({ name }) => name)) })}</p>
      )}
    </div>
  );
}

export function Pairs(): JSX.Element {
  const t = useWording();
  const { pairs } = useTraining();
  const { params } = useStore();
  const { corpus } = pairs.value;
  return (
    <>
      {params.value.task === "own" && <Own />}
      {corpus && (
        <>
          <p class="lead">
            <b>{t("{count} pairs.", { count: count(corpus.pairs.length) })}</b>{" "}
            {corpus.remarks.map(t.explain).join(" ")}
          </p>
          <section class="fill lead" aria-label={t("The first pairs")} tabindex={0}>
            <table class="pairs">
              <thead>
                <tr>
                  <th scope="col">{t("Source")}</th>
                  <th scope="col">{t("Target")}</th>
                </tr>
              </thead>
              <tbody>
                {corpus.pairs.slice(0, SHOWN).map(({ line, source, target }) => (
                  <tr key={line}>
                    <td class="encoder">{source}</td>
                    <td class="decoder">{target}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          </section>
        </>
      )}
    </>
  );
}
