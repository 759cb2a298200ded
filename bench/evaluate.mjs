// `unrolled evaluate` against the PyTorch oracle, at beam 5 on all cores. PAIRS names a TSV file;
// without it, the page's examples are repeated to 1,000 pairs.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { rounded, SENTENCES, spread } from "./harness.mjs";

/** Its time leaves out starting Python, importing PyTorch and loading the model. Ours is the whole command's. */
const ORACLE = `
import json, sys, time, sacrebleu
from training import model_file
translator = model_file.load("models/de-en-attention.safetensors")
sources, targets = zip(*(line.split("\\t")[:2] for line in open(sys.argv[1]).read().splitlines()))
started = time.perf_counter()
outputs = translator.translate(list(sources), 5)
bleu = sacrebleu.corpus_bleu(outputs, [targets], lowercase=True).score
print(json.dumps({"bleu": bleu, "seconds": time.perf_counter() - started}))`;

/** @returns {Promise<object>} */
export async function evaluate() {
  const folder = mkdtempSync(join(tmpdir(), "unrolled-"));
  const pairs = join(folder, "pairs.tsv");
  const examples = Array.from({ length: 1000 }, (_, index) => SENTENCES[index % SENTENCES.length]);
  const { PAIRS } = process.env;
  writeFileSync(
    pairs,
    PAIRS
      ? readFileSync(PAIRS)
      : examples.map((each) => `${each?.words}\t${each?.meaning}\n`).join(""),
  );
  const json = (/** @type {string} */ program, /** @type {string[]} */ inputs) =>
    JSON.parse(execFileSync(program, inputs, { encoding: "utf8", stdio: "pipe" }));
  try {
    const rounds = [1, 2, 3].map(() => {
      const started = performance.now();
      const { bleu } = json("target/release/unrolled", [
        "evaluate",
        "--json",
        "--model",
        "de-en-attention",
        "--beam",
        "5",
        pairs,
      ]);
      const ours = { bleu, seconds: (performance.now() - started) / 1000 };
      return { ours, oracle: json("scripts/oracle", ["-c", ORACLE, pairs]) };
    });
    const [ours, oracle] = /** @type {const} */ (["ours", "oracle"]).map((who) => ({
      seconds: spread(rounds.map((round) => round[who].seconds)),
      bleu: Number(rounds[0]?.[who].bleu.toFixed(2)),
    }));
    return {
      evaluate: {
        ours,
        oracle,
        speedup: rounded(Number(oracle?.seconds.median) / Number(ours?.seconds.median)),
      },
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
