// How views report what the user points at. They own none of that state.

import type { Place } from "../../state/link";

export interface Pointer {
  hover(place: Place | null): void;
  pin(place: Place): void;
}

export interface Handlers {
  onPointerEnter(event: PointerEvent): void;
  onPointerLeave(): void;
  onClick(): void;
}

/** Lights `place` under a mouse, and pins it on a click or a tap. */
export function pointing(pointer: Pointer, place: Place): Handlers {
  return {
    onPointerEnter: (event) => event.pointerType !== "touch" && pointer.hover(place),
    onPointerLeave: () => pointer.hover(null),
    onClick: () => pointer.pin(place),
  };
}

export interface ButtonAttributes {
  role: "button";
  tabindex: number;
  "aria-label": string;
  onKeyDown(event: KeyboardEvent): void;
}

/** Makes a shape of an SVG a button for the keyboard too. */
export function asButton(label: string): ButtonAttributes {
  return {
    role: "button",
    tabindex: 0,
    "aria-label": label,
    onKeyDown(event) {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      event.stopPropagation();
      event.currentTarget?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    },
  };
}
