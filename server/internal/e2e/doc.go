// Package e2e holds the tests that run the real program and use it as people do, in Chromium.
// Firefox plays one match, and WebKit plays into every game.
//
// Chromium reaches the server as http://parlour.test, which like a LAN address is not a secure
// origin. These variables change how the tests run:
//
//	PARLOUR_TESTS=all        run them; a missing Chromium, Firefox, WebKitWebDriver, Xvfb, nginx or axe-core then fails
//	PARLOUR_AXE=PATH         axe.min.js, to audit every screen that is inspected
//	PARLOUR_CHROMIUM=PATH    the browser, if it is not on the path
//	PARLOUR_PHONES=NAME      give both seats of a match a phone: small, phone or sideways. The games' tests pass so.
//	PARLOUR_SCREENSHOTS=DIR  save every screen that is inspected, at each size and in both themes
//
// docs/screenshots/make takes the manual's pictures with a test that is otherwise skipped.
package e2e
