// The page starts here. Each view adds itself to the page when it is imported.
import "./explore.js";
import "./play.js";
import "./watch.js";
import "./grade.js";

import { onAddress } from "./address.js";
import { route } from "./state.js";

onAddress(route);
