import type { ComponentChildren, JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { boxInWindow, zoomOf } from "../layout/zoom";

interface Props {
  /** What the button shows. */
  button: ComponentChildren;
  /** The button's name, where what it shows does not say enough. */
  label?: string;
  /** The name of what opens. */
  title: string;
  class: string;
  tip?: string;
  children(close: () => void): ComponentChildren;
}

const MARGIN = 8;

/** A button that opens a sheet beside itself. Escape, or a click elsewhere, closes it. */
export function Popup({ button, label, title, tip, class: kind, children }: Props): JSX.Element {
  const id = useId();
  const opener = useRef<HTMLButtonElement>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);

  const place = (event: ToggleEvent): void => {
    setOpen(event.newState === "open");
    if (!opener.current || !sheet.current) return;
    const anchor = boxInWindow(opener.current);
    // On a large screen the page is zoomed, and styles are in its own pixels.
    const zoom = zoomOf(opener.current);
    const upward = anchor.top > 0.6 * innerHeight;
    sheet.current.toggleAttribute("data-upward", upward);
    sheet.current.style.setProperty("--left", `${anchor.left / zoom}px`);
    sheet.current.style.setProperty(
      "--from-edge",
      `${(upward ? innerHeight - anchor.top : anchor.bottom) / zoom + MARGIN}px`,
    );
  };
  return (
    <>
      <button
        ref={opener}
        type="button"
        class={`${kind}-button`}
        popovertarget={id}
        aria-label={label}
        data-tip={tip}
        aria-haspopup="dialog"
      >
        {button}
      </button>
      <div
        ref={sheet}
        id={id}
        class={`sheet ${kind}`}
        popover="auto"
        role="dialog"
        aria-label={title}
        onBeforeToggle={place}
      >
        {open && children(() => sheet.current?.hidePopover())}
      </div>
    </>
  );
}
