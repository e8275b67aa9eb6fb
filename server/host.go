package server

import "net/http"

// consoleRoutes adds the host's console. Its forms need the key and no guest, so that a script can post them.
func (s *server) consoleRoutes(mux *http.ServeMux) {
	for pattern, handle := range map[string]handler{
		"POST /host/house": hostForm(s.changeHouse),
	} {
		mux.Handle(pattern, s.handle(s.hostOnly(handle)))
	}
}

// hostForm reads a form, does what it asks, and leads back to the console.
func hostForm(act func(*http.Request) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if err := r.ParseForm(); err != nil {
			return malformed(err)
		}
		if err := act(r); err != nil {
			return err
		}
		goTo(w, r, "/host")
		return nil
	}
}
