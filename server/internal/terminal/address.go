package terminal

import (
	"errors"
	"net/url"
	"regexp"
	"strings"
)

// Address is where a room is. Its origin ends with the site's sub-path, if there is one.
type Address struct{ origin, code string }

var roomPath = regexp.MustCompile(`^((?:/[\w.~-]+)*)/r/([0-9A-Za-z]+)/?$`)

// ParseAddress reads a room's link. Without a scheme it is taken to be http.
func ParseAddress(link string) (Address, error) {
	if !strings.Contains(link, "://") {
		link = "http://" + link
	}
	u, err := url.Parse(link)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || !roomPath.MatchString(u.Path) {
		return Address{}, errors.New("give a room's link, such as http://192.168.1.5:8080/r/K7QFM")
	}
	parts := roomPath.FindStringSubmatch(u.Path)
	return Address{u.Scheme + "://" + strings.ToLower(u.Host) + parts[1], parts[2]}, nil
}

func (a Address) api() string  { return a.origin + "/api/v1" }
func (a Address) room() string { return a.api() + "/rooms/" + a.code }
