// The entry of worker-train.js. The trainer has its own worker, so that translating goes on beside
// it.

import { loadBundle, serveHere } from "./serve";
import { trainerApi } from "./trainer";

serveHere(() => trainerApi(loadBundle));
