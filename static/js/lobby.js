// The lobby's lists follow the rooms as they come and go.

import "./page.js";
import { connect } from "./socket.js";

connect("/lobby/socket", {});
