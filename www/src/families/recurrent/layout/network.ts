// Where everything in the unrolled network goes, as plain data.

import { type ColumnLayout, layOutColumns, type Side } from "../../../layout/columns";
import type { Measure } from "../../../layout/text";
import type { Scene } from "../../../trace/scene";
import { luongOf } from "../design";
import { type Rows, rowsFor } from "./rows";

export interface NetworkLayout extends ColumnLayout {
  rows: Rows;
  /** The width of a vector's strip. */
  strip: number;
  /** Where the handover's line runs up, to the left of both sides. */
  handoverX: number;
}

/** The pixels that one unit of a vector takes in a strip. */
export const UNIT = 2;

/** Luong's step has more lines beside its cells and strips. These are the widths that they need. */
const LUONG = { column: 76, besideStrip: 43, besideCell: 34 };

const narrowest = ({ columns }: Side): number =>
  Math.min(...columns.map(({ left, right }) => right - left));

export function layOutNetwork(
  scene: Scene,
  viewport: number,
  height: number,
  measure: Measure,
): NetworkLayout {
  const luong = luongOf(scene);
  const layout = layOutColumns(scene, viewport, measure, luong ? LUONG.column : undefined);
  const [sources, outputs] = [narrowest(layout.encoder), narrowest(layout.decoder)];
  const room = Math.min(64, sources - 10, outputs - (luong ? LUONG.besideStrip : 10));
  const { cell } = layout.decoder;
  return {
    ...layout,
    decoder: {
      ...layout.decoder,
      cell: luong ? Math.min(cell, 2 * Math.floor((outputs - LUONG.besideCell) / 2)) : cell,
    },
    rows: rowsFor(scene, scene.outputWords !== null, height),
    strip: 4 * Math.floor(room / 4),
    handoverX: 14,
  };
}
