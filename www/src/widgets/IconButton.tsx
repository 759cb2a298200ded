import type { ComponentProps, JSX } from "preact";
import { Icon } from "./Icon";

interface Props {
  icon: ComponentProps<typeof Icon>["name"];
  /** It is also the tooltip. */
  name: string;
  /** The button keeps the focus, and does nothing. */
  off?: boolean;
  onClick(event: MouseEvent): void;
}

export function IconButton({ icon, name, off, onClick }: Props): JSX.Element {
  return (
    <button
      type="button"
      class="round"
      aria-label={name}
      aria-disabled={off}
      data-tip={name}
      onClick={(event) => off || onClick(event)}
    >
      <Icon name={icon} />
    </button>
  );
}
