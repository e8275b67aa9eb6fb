package terminal

import (
	"errors"
	"net/url"
	"regexp"
	"strings"

	"github.com/parlour/parlour/web"
)

// Address is where a room or a quiz is. Its origin ends with the site's sub-path, if there is one.
type Address struct {
	origin, code string
	isQuiz       bool
}

var (
	linkPath = regexp.MustCompile(`^((?:/[\w.~-]+)*)/([rq])/([0-9A-Za-z]+)/?$`)
	codeForm = regexp.MustCompile(`^[0-9A-Za-z]+$`)
)

// ParseAddress reads the link to a room or a quiz. Without a scheme it is taken to be http.
func ParseAddress(link string) (Address, error) {
	if !strings.Contains(link, "://") {
		link = "http://" + link
	}
	u, err := url.Parse(link)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || !linkPath.MatchString(u.Path) {
		return Address{}, errors.New("give a room's link, such as http://192.168.1.5:8080/r/K7QFM, or a quiz's")
	}
	parts := linkPath.FindStringSubmatch(u.Path)
	return Address{u.Scheme + "://" + strings.ToLower(u.Host) + parts[1], parts[3], parts[2] == "q"}, nil
}

func (a Address) api() string { return a.origin + "/api/v1" }

// url is that of the room or the quiz in the API.
func (a Address) url() string {
	if a.isQuiz {
		return a.api() + "/quizzes/" + a.code
	}
	return a.api() + "/rooms/" + a.code
}

// link is that of the room's or the quiz's page.
func (a Address) link() string {
	if a.isQuiz {
		return a.origin + web.QuizPath(a.code)
	}
	return a.origin + web.RoomPath(a.code)
}
