// The page without hints.

import { start } from "./controls.js";
import { openWalker } from "./walker.js";

start(openWalker);
