import { expect, test } from "vitest";
import { fakeEngines } from "../../../tests/unit/fakes";

const MODEL = "de-en-attention";

/** The choice after a warm-up in which `spoil` has had each of the GPU's rounds. */
async function choiceAfter(backend, spoil) {
  const { engines, world } = fakeEngines();
  world.onEvent = ({ script }, { round }) => script.includes("webgpu") && round && spoil(round);
  const { gpu } = engines;
  gpu.adapter.value = "hardware";
  await gpu.prepare(MODEL, backend, { text: "a b c d" });
  return [gpu.choiceFor(MODEL, backend).engine, gpu.trials.value[MODEL].cause?.code];
}

const weights = ({ steps }) => steps[0].attention.weights;

test.each(["auto", "webgpu"])(
  "with the backend %s, a GPU takes over only if its numbers are the CPU's",
  async (backend) => {
    const after = (spoil) => choiceAfter(backend, spoil);
    expect(await after((round) => weights(round).fill(0.001, 3))).toEqual(["webgpu", undefined]);
    for (const wrong of [0, Number.NaN])
      expect(await after((round) => weights(round).fill(wrong))).toEqual(["cpu", "gpu_differs"]);
    const late = (round) => round.beam[0] === 3 && weights(round).fill(0);
    expect(await after(late)).toEqual(["cpu", "gpu_differs"]);
  },
);

test("a GPU that breaks a tie the other way is not blamed for what follows", async () => {
  const tie = (round) => (round.beam[0] === 1 ? round.nodes[0].token.id++ : weights(round).fill(0));
  expect(await choiceAfter("auto", tie)).toEqual(["webgpu", undefined]);
});
