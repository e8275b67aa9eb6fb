package region

import (
	"errors"
	"net/url"
	"strings"
	"testing"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/web/i18n"
)

func calculated(t *testing.T, text, part string) string {
	t.Helper()
	findings, err := calculator.Read(i18n.Match("en"), []byte(text), url.Values{"part": {part}})
	if err != nil {
		t.Fatal(err)
	}
	var page strings.Builder
	if err := findings.Render(t.Context(), &page); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func TestALongFileIsDrawnInPartWithItsLargest(t *testing.T) {
	page := calculated(t, strings.Repeat("Rect,1,2\n", 1000)+"Circle,9\n", "")
	if drawn := strings.Count(page, `data-kind="rect"`); drawn != areaDrawn {
		t.Errorf("%d rectangles are drawn", drawn)
	}
	for _, want := range []string{`data-kind="circle"`, "2254.4690", "line 1001", "Only the first 30"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestExtremeFiguresAreDrawnAndTitlesStayText(t *testing.T) {
	page := calculated(t, "<script>\nCircle,1e50\nTriangle,1e50,1e50,1e-50\nRect,1e-50,1e-50\n", "")
	if strings.Count(page, `class="badge"`) != 3 || !strings.Contains(page, "&lt;script&gt;") || strings.Contains(page, "Only the first") {
		t.Error(page)
	}
}

func TestTheEditorGetsABoundedList(t *testing.T) {
	list := calculated(t, "Shape;A;B\n"+strings.Repeat("прямоугольник;1,5;3\n", 1000), "figures")
	const start = `<ol data-count="1000"><li data-figure="Rect,1.5,3" data-area="4.5" data-line="2">Rect,1.5,3</li>`
	if !strings.HasPrefix(list, start) || strings.Count(list, "<li") != areaListed {
		t.Errorf("%.200s", list)
	}
}

func TestAFaultIsToldWithItsLine(t *testing.T) {
	lang := i18n.Match("ru")
	_, err := calculator.Read(lang, []byte("Круг;1\nКруг;два"), nil)
	if refusal, ok := errors.AsType[*rules.Refusal](err); !ok || lang.Refusal("region", refusal) != "Строка 2. «два» — не число." {
		t.Errorf("got %#v", err)
	}
}
