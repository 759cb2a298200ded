// Each kind of cell as a drawing 400 wide, and as formulas. `X` stands for the input, and `H` for
// the last state.

import type { Phrase } from "../../../language/phrases";
import type { Point } from "../../../layout/paths";
import type { CellType } from "../../../protocol/engine";

export interface Gate {
  name: Phrase;
  letter: string;
  squash: "σ" | "tanh";
  x: number;
  formula: string;
}

export interface Circuit {
  /** In the trace's order. */
  gates: Gate[];
  /** Each ends in an arrowhead. The gates' own inputs are added to them. */
  wires: Point[][];
  operations: { at: Point; sign: string }[];
  /** The height at which the new state leaves. */
  exit: number;
}

export const TOP = 40;
export const GATES = { top: 118, bottom: 154 };
export const BUS = 176;
export const RIGHT = 398;
const MIDDLE = 88;

const gate = (name: Phrase, letter: string, x: number, squash: Gate["squash"] = "σ"): Gate => ({
  name,
  letter,
  squash,
  x,
  formula: `{${letter}} = ${squash}({W} X + {U} H + {b})`,
});

export const CIRCUITS: Record<CellType, Circuit> = {
  rnn: {
    gates: [{ ...gate("new state", "", 200, "tanh"), formula: "tanh({W} X + {U} H + {b})" }],
    wires: [
      [
        [200, GATES.top],
        [200, TOP],
        [RIGHT, TOP],
      ],
    ],
    operations: [],
    exit: TOP,
  },
  gru: {
    gates: [
      gate("reset", "r", 196),
      gate("update", "z", 104),
      {
        ...gate("candidate", "n", 326, "tanh"),
        formula: "{n} = tanh({W} X + {b} + {r} × ({U} H + {b}′))",
      },
    ],
    wires: [
      [
        [2, TOP],
        [94, TOP],
      ],
      [
        [114, TOP],
        [316, TOP],
      ],
      [
        [336, TOP],
        [RIGHT, TOP],
      ],
      [
        [104, GATES.top],
        [104, TOP + 10],
      ],
      [
        [104, MIDDLE],
        [178, MIDDLE],
      ],
      [
        [214, MIDDLE],
        [316, MIDDLE],
      ],
      [
        [326, GATES.top],
        [326, MIDDLE + 10],
      ],
      [
        [326, MIDDLE - 10],
        [326, TOP + 10],
      ],
      [
        [233, 136],
        [251, 136],
      ],
      [
        [261, BUS],
        [261, 146],
      ],
      [
        [271, 136],
        [289, 136],
      ],
    ],
    operations: [
      { at: [104, TOP], sign: "×" },
      { at: [326, TOP], sign: "+" },
      { at: [196, MIDDLE], sign: "1 −" },
      { at: [326, MIDDLE], sign: "×" },
      { at: [261, 136], sign: "×" },
    ],
    exit: TOP,
  },
  lstm: {
    gates: [
      gate("input", "i", 158),
      gate("forget", "f", 80),
      gate("candidate", "g", 236, "tanh"),
      gate("output", "o", 314),
    ],
    wires: [
      [
        [2, TOP],
        [70, TOP],
      ],
      [
        [90, TOP],
        [226, TOP],
      ],
      [
        [246, TOP],
        [RIGHT, TOP],
      ],
      [
        [80, GATES.top],
        [80, TOP + 10],
      ],
      [
        [158, GATES.top],
        [158, MIDDLE],
        [226, MIDDLE],
      ],
      [
        [236, GATES.top],
        [236, MIDDLE + 10],
      ],
      [
        [236, MIDDLE - 10],
        [236, TOP + 10],
      ],
      [
        [314, TOP],
        [314, 52],
      ],
      [
        [314, 72],
        [314, 84],
      ],
      [
        [314, GATES.top],
        [314, 104],
      ],
      [
        [324, 94],
        [RIGHT, 94],
      ],
    ],
    operations: [
      { at: [80, TOP], sign: "×" },
      { at: [236, TOP], sign: "+" },
      { at: [236, MIDDLE], sign: "×" },
      { at: [314, 62], sign: "tanh" },
      { at: [314, 94], sign: "×" },
    ],
    exit: 94,
  },
};
