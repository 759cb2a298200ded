// Every change to the run, each with its undo.

import type { ComponentChildren, JSX } from "preact";
import type { Params } from "../../address/params";
import { decimal } from "../../language/format";
import type { Wording } from "../../language/wording";
import { useStore, useTranslation, useWording } from "../../state/context";
import { idsOf, leader, startsWith } from "../../trace/hypotheses";
import type { Scene } from "../../trace/scene";
import { Icon } from "../../widgets/Icon";

interface Listed {
  text: string;
  undo: Partial<Params>;
}

function changesOf(
  t: Wording,
  { force, attend, hide, uniform, zero, donor }: Params,
  shown: Scene | null,
): Listed[] {
  const source = (j: number): string =>
    shown?.sourceLabels[j] ?? t("token {position}", { position: j + 1 });
  const ids = idsOf(shown?.outputs ?? []);
  const idle = shown && !shown.attends ? t(" (no attention here)") : "";
  return [
    ...force.map(({ prefix, tokens }, index) => ({
      text: t("Output {output} forced: {tokens}", {
        output: prefix.length + 1,
        tokens:
          shown?.outputLabels.slice(prefix.length, prefix.length + tokens.length).join(" ") ?? "…",
      }),
      // Later forced tokens depend on these, so they are undone too.
      undo: { force: force.slice(0, index) },
    })),
    ...attend.map((set) => ({
      text:
        t("Output {output}: {token} set to {weight}", {
          output: set.prefix.length + 1,
          token: source(set.source),
          weight: decimal(set.weight),
        }) + (idle || (startsWith(ids, set.prefix) ? "" : t(" (on another path)"))),
      undo: { attend: attend.filter((other) => other !== set) },
    })),
    ...hide.map((j) => ({
      text: t("{token} hidden", { token: source(j) }) + idle,
      undo: { hide: hide.filter((other) => other !== j) },
    })),
    ...(uniform ? [{ text: t("Uniform weights") + idle, undo: { uniform: false } }] : []),
    ...(zero ? [{ text: t("First state zeroed"), undo: { zero: false } }] : []),
    ...(donor !== null && !zero
      ? [{ text: t("First state from “{donor}”", { donor }), undo: { donor: null } }]
      : []),
  ];
}

function Chip({
  name,
  onRemove,
  children,
}: {
  name: string;
  onRemove(): void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <li class="chip">
      <span>{children}</span>
      <button type="button" aria-label={name} data-tip={name} onClick={onRemove}>
        <Icon name="close" />
      </button>
    </li>
  );
}

/** Names the hypothesis on screen, if it is not the winner. */
function runnerUp(t: Wording, { trace, outputs }: Scene): string | undefined {
  const node = outputs.at(-1)?.node.id;
  if (!trace.ranking || node === leader(trace)) return undefined;
  const rank = trace.ranking.findIndex((outcome) => outcome.node === node);
  return rank < 0
    ? t("Showing a pruned hypothesis")
    : t("Showing hypothesis {rank}: {text}", { rank: rank + 1, text: trace.ranking[rank]?.text });
}

export function Changes(): JSX.Element | null {
  const t = useWording();
  const { params, amend } = useStore();
  const { scene, change, undoAll } = useTranslation();
  const changes = changesOf(t, params.value, scene.value);
  const other = scene.value && runnerUp(t, scene.value);
  if (changes.length === 0 && !other) return null;
  return (
    <ul class="changes" aria-label={t("Changes")}>
      {changes.length > 0 && (
        <li>
          <b>{t("What if")}</b>
        </li>
      )}
      {changes.map(({ text, undo }, index) => (
        <Chip
          key={index}
          name={t("Undo: {text}", { text })}
          onRemove={() => change({ ...undo, hypothesis: [] })}
        >
          {text}
        </Chip>
      ))}
      {changes.length > 1 && (
        <li>
          <button type="button" class="link" onClick={undoAll}>
            {t("Undo all")}
          </button>
        </li>
      )}
      {other && (
        <Chip name={t("Show the winner")} onRemove={() => amend({ hypothesis: [] })}>
          {other}
        </Chip>
      )}
    </ul>
  );
}
