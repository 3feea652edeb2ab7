import { showStats } from "./play-stats.js";
import { forgetOldGames } from "./play-store.js";

showStats(document.getElementById("stats").dataset);
forgetOldGames();
