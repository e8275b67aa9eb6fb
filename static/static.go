// Package static serves the style sheets and scripts. They are written in css and js, and embedded
// from dist, where "go generate" puts them as older browsers need them.
//
// Their addresses contain a hash of all of them, so a browser may keep them for ever and a module
// can still import its neighbours by relative path.
package static

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
)

//go:generate go run ./internal/lower

//go:embed dist *.svg
var embedded embed.FS

var mediaTypes = map[string]string{
	".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml",
}

// file is put together when it is first asked for.
type file struct {
	parts          [][]byte
	plain, gzipped func() []byte
}

func newFile() *file {
	f := &file{}
	f.plain = sync.OnceValue(func() []byte { return bytes.Join(f.parts, nil) })
	f.gzipped = sync.OnceValue(f.compress)
	return f
}

type bundle struct {
	files   map[string]*file
	version string
}

var load = sync.OnceValue(func() bundle {
	files, hash, games := map[string]*file{}, sha256.New(), styledGames()
	// Embedded files cannot fail to be read.
	_ = fs.WalkDir(embedded, ".", func(name string, entry fs.DirEntry, _ error) error {
		if entry.IsDir() {
			return nil
		}
		text, _ := embedded.ReadFile(name)
		name = strings.TrimPrefix(name, "dist/")
		hash.Write([]byte(name))
		hash.Write(text)
		servedAs := []string{name}
		if path.Ext(name) == ".css" {
			servedAs = sheetsWith(name, games)
		}
		for _, name := range servedAs {
			if files[name] == nil {
				files[name] = newFile()
			}
			files[name].parts = append(files[name].parts, text)
		}
		return nil
	})
	return bundle{files, hex.EncodeToString(hash.Sum(nil)[:5])}
})

func (f *file) compress() []byte {
	var out bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&out, gzip.BestCompression)
	_, _ = zip.Write(bytes.Join(f.parts, nil))
	_ = zip.Close()
	return out.Bytes()
}

// Path returns the address of a file, such as "js/room.js".
func Path(name string) string { return "/static/" + load().version + "/" + name }

// Has reports whether there is such a source file, or such a game's sheet.
func Has(name string) bool {
	_, err := fs.Stat(embedded, "dist/"+name)
	return err == nil || name != styleSheet && load().files[name] != nil
}

// Version changes whenever any file does.
func Version() string { return load().version }

// Serve answers requests for the addresses that Path returns. For any other it writes nothing,
// and reports false.
func Serve(w http.ResponseWriter, r *http.Request) (found bool) {
	version, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/static/"), "/")
	f := load().files[name]
	if f == nil || version != Version() {
		return false
	}
	header, content := w.Header(), f.plain
	header.Set("Content-Type", mediaTypes[path.Ext(name)])
	header.Set("Cache-Control", "public, max-age=31536000, immutable")
	header.Set("Vary", "Accept-Encoding")
	if acceptsGzip(r) {
		header.Set("Content-Encoding", "gzip")
		content = f.gzipped
	}
	body := content()
	header.Set("Content-Length", strconv.Itoa(len(body)))
	_, _ = w.Write(body)
	return true
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		if coding, parameters, _ := mime.ParseMediaType(offer); coding == "gzip" {
			weight, err := strconv.ParseFloat(parameters["q"], 64)
			return err != nil || weight > 0
		}
	}
	return false
}
