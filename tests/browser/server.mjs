// The server of the browser tests: node tests/browser/server.mjs PORT /PATH/

import { serve } from "../../scripts/site/server.mjs";

await serve(...process.argv.slice(2));
