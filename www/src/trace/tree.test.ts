import { expect, test } from "vitest";
import { bestOf } from "./hypotheses";
import { branchesOf, standing } from "./tree";

const node = (id, parent, token, fate = "alive") => ({ id, parent, token: { id: token }, fate });

// Beam 2. Node 2 finishes at once, holds its place for a round, and is then pushed out.
const trace = {
  rounds: [
    { nodes: [node(1, 0, 10), node(2, 0, 3, "finished"), node(3, 0, 11, "pruned")], beam: [1, 2] },
    { nodes: [node(4, 1, 12), node(5, 1, 13, "pruned")], beam: [4, 2] },
    { nodes: [node(6, 4, 14), node(7, 4, 15)], beam: [6, 7] },
    {
      nodes: [node(8, 6, 3, "finished"), node(9, 6, 16, "cut_off"), node(10, 7, 3, "pruned")],
      beam: [8, 9],
    },
  ],
  ranking: [
    { node: 9, ids: [10, 12, 14, 16] },
    { node: 8, ids: [10, 12, 14, 3] },
  ],
};

test("each hypothesis knows the round in which its line left the beam", () => {
  const branches = branchesOf(trace).flat();
  expect(branches.map(({ prunedIn }) => prunedIn)).toEqual([
    null,
    2,
    0,
    null,
    1,
    null,
    3,
    null,
    null,
    3,
  ]);
  expect([1, 2].map((round) => standing(branches[1], round))).toEqual(["finished", "dropped"]);
});

test("a prefix names the best hypothesis that has it, or else the winner", () => {
  const prefixes = [[], [10], [10, 12, 14, 3], [10, 12, 15], [11], [3], [99]];
  expect(prefixes.map((prefix) => bestOf(trace, [prefix]))).toEqual([9, 9, 8, 7, 3, 2, 9]);
  expect(bestOf(trace, [[99], [11], [3]])).toBe(3);
});
