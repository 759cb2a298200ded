// The first pairs as they were parsed, and the form for the user's own pairs.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { count } from "../../language/format";
import { useStore, useWording } from "../../state/context";
import { NO_PAIRS } from "../../train/own-pairs";
import { fingerprintOf, textPairsOf } from "../../train/pairs";
import { useTraining } from "../../train/session";
import { Choice, useTyping } from "../../widgets/fields";
import { Icon } from "../../widgets/Icon";
import { TOKEN_KINDS } from "./describe";

const SHOWN = 30;

/** A column's label is cut to this many characters in a menu. */
const LABEL_LENGTH = 16;

function Columns(): JSX.Element {
  const t = useWording();
  const { own, pairs, changeOwn } = useTraining();
  const { corpus, fault } = pairs.value;
  const [source, target] = own.value.columns ?? corpus?.columns ?? [0, 1];
  const options = Object.fromEntries(
    (corpus?.column_labels ?? []).map((label, column) => {
      const letters = [...label];
      const short =
        letters.slice(0, LABEL_LENGTH).join("") + (letters.length > LABEL_LENGTH ? "…" : "");
      return [column, `${column + 1}: ${short}`];
    }),
  );
  const choose = (...columns: [number, number]): void =>
    changeOwn({ columns: columns[0] === columns[1] ? [target, source] : columns });
  return (
    <>
      {Object.keys(options).length > 2 && (
        <>
          <Choice
            label={t("Source column")}
            options={options}
            value={String(source)}
            onChange={(to) => choose(Number(to), target)}
          />
          <Choice
            label={t("Target column")}
            options={options}
            value={String(target)}
            onChange={(to) => choose(source, Number(to))}
          />
        </>
      )}
      <button
        type="button"
        class="action"
        aria-pressed={source > target}
        onClick={() => choose(target, source)}
      >
        {t("Swap columns")}
      </button>
      {fault && own.value.columns && (
        <button type="button" class="action" onClick={() => changeOwn({ columns: null })}>
          {t("Find the columns again")}
        </button>
      )}
    </>
  );
}

/** Where the pairs come from. Each file can be removed alone. */
function Sources(): JSX.Element | null {
  const t = useWording();
  const { own, changeOwn } = useTraining();
  const { files, pasted } = own.value;
  if (files.length === 0) {
    return pasted ? (
      <button type="button" class="action" onClick={() => changeOwn(NO_PAIRS)}>
        {t("Clear")}
      </button>
    ) : null;
  }
  return (
    <>
      {files.map((file, index) => (
        <span key={index} class="source-file">
          {file.name}
          <button
            type="button"
            class="round"
            aria-label={t("Remove {name}", { name: file.name })}
            data-once
            onClick={() => changeOwn({ files: files.filter((each) => each !== file) })}
          >
            <Icon name="close" />
          </button>
        </span>
      ))}
    </>
  );
}

function Own(): JSX.Element {
  const t = useWording();
  const { own, changeOwn } = useTraining();
  const { params, amend } = useStore();
  const { pasted, header, separator } = own.value;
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
        <Sources />
        <Choice
          label={t("Tokens")}
          options={t.worded(TOKEN_KINDS)}
          value={params.value.tokens}
          onChange={(tokens) => amend({ tokens })}
        />
      </div>
      <div class="actions">
        <Columns />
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
      </div>
    </div>
  );
}

/** A run that was continued keeps the pairs with which it began, whatever the form holds now. */
function OtherPairs(): JSX.Element | null {
  const t = useWording();
  const { current, pairs } = useTraining();
  const [run, { corpus, busy }] = [current.value, pairs.value];
  const isOwn = Boolean(run?.ownPairs);
  const shown = useMemo(
    () => isOwn && corpus && fingerprintOf(textPairsOf(corpus)),
    [isOwn, corpus],
  );
  if (!run?.ownPairs || busy || run.ownPairs.fingerprint === shown) return null;
  return (
    <p class="lead note">
      {t("Run {number} goes on with the pairs that it began with, which are not shown here.", {
        number: run.number,
      })}
    </p>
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
      <OtherPairs />
      {corpus && (
        <>
          <p class="lead">
            <b>{t("{count} {count|pair|pairs}.", { count: count(corpus.pairs.length) })}</b>{" "}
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
