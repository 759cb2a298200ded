import type { JSX } from "preact";
import { boxInWindow } from "../layout/zoom";
import type { Box } from "./Bitmap";

interface Props {
  box: Box;
  columns: number;
  rows: number;
  tip(column: number, row: number): string;
  onHover?(column: number, row: number): void;
  onLeave?(): void;
  onPick?(column: number, row: number): void;
}

function indexAt(share: number, count: number): number {
  return Math.min(count - 1, Math.max(0, Math.floor(share * count)));
}

/** An invisible rectangle over a heat map, which reports the cell under the pointer. */
export function Cells({ box, columns, rows, tip, onHover, onLeave, onPick }: Props): JSX.Element {
  const cellAt = (event: MouseEvent): [number, number] => {
    const { left, top, width, height } = boxInWindow(event.currentTarget as Element);
    return [
      indexAt((event.clientX - left) / width, columns),
      indexAt((event.clientY - top) / height, rows),
    ];
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keyboard has buttons for the same things.
    <rect
      class="reach"
      {...box}
      onPointerMove={(event) => {
        event.currentTarget.setAttribute("data-tip", tip(...cellAt(event)));
        if (event.pointerType !== "touch") onHover?.(...cellAt(event));
      }}
      onPointerLeave={onLeave}
      onClick={(event) => onPick?.(...cellAt(event))}
    />
  );
}
