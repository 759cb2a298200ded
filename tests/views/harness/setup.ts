// Runs before each file of tests, and before any of the page's modules.

import { inject } from "vitest";
import "./dom";
import "./matchers";

Object.assign(globalThis, inject("defined"));
