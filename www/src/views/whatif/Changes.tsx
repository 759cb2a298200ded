// Every change to the run, each with its undo.

import type { ComponentChildren, JSX } from "preact";
import { useStore, useTranslation, useWording } from "../../state/context";
import { Icon } from "../../widgets/Icon";
import { listChanges } from "./listed";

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
      <button type="button" aria-label={name} data-tip={name} data-once onClick={onRemove}>
        <Icon name="close" />
      </button>
    </li>
  );
}

export function Changes(): JSX.Element | null {
  const t = useWording();
  const { params, amend } = useStore();
  const { scene, change, undoAll } = useTranslation();
  const changes = listChanges(t, params.value, scene.value);
  const picked = scene.value?.picked;
  if (changes.length === 0 && !picked) return null;
  return (
    <ul class="changes" aria-label={t("Changes")}>
      {changes.length > 0 && (
        <li>
          <b>{t("What if")}</b>
        </li>
      )}
      {changes.map(({ text, undo }, index) => (
        <Chip key={index} name={t("Undo: {text}", { text })} onRemove={() => change(undo)}>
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
      {picked && (
        <Chip name={t("Show the winner")} onRemove={() => amend({ hypothesis: [] })}>
          {picked.rank === null
            ? t("Showing a pruned hypothesis")
            : t("Showing hypothesis {rank}: {text}", { rank: picked.rank, text: picked.text })}
        </Chip>
      )}
    </ul>
  );
}
