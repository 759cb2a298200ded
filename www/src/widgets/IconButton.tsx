import type { ComponentProps, JSX } from "preact";
import { Icon } from "./Icon";

interface Props {
  icon: ComponentProps<typeof Icon>["name"];
  /** It is also the tooltip. */
  name: string;
  /** The button keeps the focus, and does nothing. */
  off?: boolean;
  /** A double click counts as one click. */
  once?: true;
  onClick(): void;
}

export function IconButton({ icon, name, off, once, onClick }: Props): JSX.Element {
  return (
    <button
      type="button"
      class="round"
      aria-label={name}
      aria-disabled={off}
      data-tip={name}
      data-once={once}
      onClick={() => off || onClick()}
    >
      <Icon name={icon} />
    </button>
  );
}
