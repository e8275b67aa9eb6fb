// A page with nothing live of its own, whose reader is nonetheless here and can be called.

import "./page.js";
import { connect } from "./socket.js";

connect("./here/socket", {});
