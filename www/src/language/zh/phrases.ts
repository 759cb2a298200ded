// The page in Simplified Chinese. It is model-written.

import { COMMON } from "./phrases/common";
import { FRAME } from "./phrases/frame";
import { INSPECTOR } from "./phrases/inspector";
import { LESSON } from "./phrases/lesson";
import { PHOTOS } from "./phrases/photos";
import { PICTURE } from "./phrases/picture";
import { SLIDES } from "./phrases/slides";
import { TRAINING } from "./phrases/training";
import { TRANSFORMER } from "./phrases/transformer";
import { VIEWS } from "./phrases/views";

export const PHRASES = {
  ...COMMON,
  ...FRAME,
  ...INSPECTOR,
  ...LESSON,
  ...PICTURE,
  ...TRAINING,
  ...TRANSFORMER,
  ...PHOTOS,
  ...SLIDES,
  ...VIEWS,
};
