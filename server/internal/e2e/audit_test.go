package e2e

import (
	"errors"
	"os"
	"strings"
	"sync"
	"testing"
)

var axe = sync.OnceValues(func() ([]byte, error) {
	if path := os.Getenv("PARLOUR_AXE"); path != "" {
		return os.ReadFile(path)
	}
	return nil, errors.New("no screen is audited, since PARLOUR_AXE does not name axe-core's axe.min.js")
})

// violations returns what axe-core finds against WCAG 2.2 AA.
func (p *person) violations() []string {
	p.t.Helper()
	if eval[bool](p, "!window.axe") {
		source, _ := axe()
		eval[bool](p, strings.ReplaceAll(string(source), "%", "%%")+"\n;true")
	}
	// axe yields to timers, which in a page whose time is stopped run only when told to.
	return eval[[]string](p, `((audit) => {
		let running = true;
		const runTimers = () => running && window.passTime?.(0) !== undefined && requestAnimationFrame(runTimers);
		runTimers();
		return audit.finally(() => (running = false));
	})(axe.run({
		runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], resultTypes: ["violations"], preload: false,
	})).then(({violations}) => violations.map(({id, nodes}) =>
		id + " (" + nodes.length + "): " + nodes[0].html.slice(0, 120) + " " + nodes[0].failureSummary.replace(/\s+/g, " ").slice(0, 260)))`)
}

// audit does nothing without axe-core, which TestTheAuditFindsAFault then reports.
func (p *person) audit(screen, theme string) {
	p.t.Helper()
	if _, err := axe(); err != nil {
		return
	}
	p.prefer(theme)
	for _, violation := range p.violations() {
		p.t.Errorf("%s, %s: %s", screen, theme, violation)
	}
}

func TestTheAuditFindsAFault(t *testing.T) {
	t.Parallel()
	_, err := axe()
	need(t, err)
	reader := newPerson(t, startParlour(t).address, phone, "en")
	reader.open("/")
	eval[bool](reader, `!document.querySelector("h1").style.setProperty("color", "#eee")`)
	if found := reader.violations(); len(found) != 1 || !strings.HasPrefix(found[0], "color-contrast") {
		t.Errorf("a pale heading gave %q", found)
	}
}
