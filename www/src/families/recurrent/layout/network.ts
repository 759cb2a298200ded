// Where everything in the unrolled network goes, as plain data.

import { type ColumnLayout, layOutColumns } from "../../../layout/columns";
import type { Measure } from "../../../layout/text";
import type { Scene } from "../../../trace/scene";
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

export function layOutNetwork(
  scene: Scene,
  viewport: number,
  height: number,
  measure: Measure,
): NetworkLayout {
  const layout = layOutColumns(scene, viewport, measure);
  const columns = [...layout.encoder.columns, ...layout.decoder.columns];
  const narrowest = Math.min(...columns.map(({ left, right }) => right - left));
  const strip = 4 * Math.floor(Math.min(64, narrowest - 10) / 4);
  return { ...layout, rows: rowsFor(scene.config, height), strip, handoverX: 14 };
}
