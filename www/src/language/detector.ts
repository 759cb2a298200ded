// The entry of detector.js. Its statistics are large, so the page loads it only when in doubt.

import { eld } from "eld/extrasmall";
import type { Detector } from "./guess";

export const detect: Detector = (text) => {
  const result = eld.detect(text);
  return result.isReliable() ? result.getScores() : {};
};
