// The layout adds this to a page that has no socket for calls, so that its reader counts as here and gets them.

import { one } from "./shared/dom.js";
import { connect } from "./shared/socket.js";

connect(String(one("[data-calls]").dataset.calls), { callsOnly: true });
