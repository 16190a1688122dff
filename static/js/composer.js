// All that a player's own part of a fight's page does. Each of these listens after those above it.
import "./desk.js";
import "./drafts.js";
import "./quoting.js";
import "./cues.js";
import "./odds.js";
import "./choices.js";
import "./icons.js";
import "./posting.js";
import "./keyboard.js";
