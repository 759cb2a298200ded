// Renews pkg/engines/ from source: npm run engines. With --check, it only fails if they are stale.

import { parseArgs } from "node:util";
import { inCheckout } from "./checkout.mjs";
import { checkCommitted, renewCommitted } from "./engines/store.mjs";

const { values } = parseArgs({ options: { check: { type: "boolean" } } });
await inCheckout(values.check ? checkCommitted : renewCommitted);
