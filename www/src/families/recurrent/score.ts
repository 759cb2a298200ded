import { decimal } from "../../language/format";
import { MASKED_SCORE } from "../../protocol/engine";

/** An attention score as it is written. That of padding stands for −∞. */
export function scoreText(score: number, places: number): string {
  return score === MASKED_SCORE ? "−∞" : decimal(score, places);
}
