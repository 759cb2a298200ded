import type { Column } from "../../../layout/columns";
import type { Row } from "../../../layout/row";
import type { WordGroup } from "../../../trace/words";
import { memo } from "../../../widgets/hooks";
import type { NetworkLayout } from "../layout/network";
import { Layer } from "./Layer";

interface Props {
  layout: NetworkLayout;
  columns: Column[];
  words: WordGroup[];
  row: Row;
  /** The row is above its tokens. */
  above?: boolean;
}

/** Each word's meaning, with a bracket where the word has several tokens. */
export const Glosses = memo(({ layout, columns, words, row, above }: Props) => {
  const [edge, away] = above ? [row.bottom, -1] : [row.top, 1];
  return (
    <Layer layout={layout} part="gloss">
      {words.map(({ first, last, gloss }) => {
        const [start, end] = [columns[first], columns[last]];
        if (!start || !end) return null;
        const [left, right] = [start.x - start.pill / 2 + 3, end.x + end.pill / 2 - 3];
        return (
          <g key={first} class="gloss">
            {last > first && (
              <path d={`M${left},${edge + 2 * away}v${3 * away}H${right}v${-3 * away}`} />
            )}
            {gloss && (
              <text x={(start.left + end.right) / 2} y={edge + 13 * away}>
                {gloss}
              </text>
            )}
          </g>
        );
      })}
    </Layer>
  );
});
