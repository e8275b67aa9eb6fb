// Command lower writes static/dist: the style sheets and scripts, minified, prefixed, and rewritten
// without the syntax that the oldest supported browsers lack. It runs in the folder static.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path"
	"testing/fstest"

	"github.com/evanw/esbuild/pkg/api"
)

// oldest is the first version of each browser in which everything must work.
var oldest = []api.Engine{
	{Name: api.EngineChrome, Version: "108"},
	{Name: api.EngineFirefox, Version: "121"},
	{Name: api.EngineIOS, Version: "16"},
	{Name: api.EngineSafari, Version: "16"},
}

func main() {
	files, err := lowerAll(".")
	if err == nil {
		err = errors.Join(os.RemoveAll("dist"), os.CopyFS("dist", files))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// lowerAll returns the files of dist for the sources in a folder.
func lowerAll(folder string) (fstest.MapFS, error) {
	files, sources := fstest.MapFS{}, os.DirFS(folder)
	err := fs.WalkDir(sources, "css", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".css" {
			return err
		}
		source, err := fs.ReadFile(sources, name)
		if err != nil {
			return err
		}
		code, err := lowerStyles(name, string(source))
		files[name] = &fstest.MapFile{Data: code}
		return err
	})
	return files, errors.Join(err, bundleScripts(folder, files))
}

func lowerStyles(name, source string) ([]byte, error) {
	result := api.Transform(source, api.TransformOptions{
		Sourcefile: name, Loader: api.LoaderCSS, Engines: oldest, Charset: api.CharsetUTF8,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true, LegalComments: api.LegalCommentsNone,
	})
	return result.Code, complaints(result.Errors, result.Warnings)
}

// complaints takes a warning for an error, since esbuild only warns of what it cannot rewrite.
func complaints(failures, warnings []api.Message) error {
	var errs []error
	for _, message := range append(failures, warnings...) {
		at := cmp.Or(message.Location, &api.Location{})
		errs = append(errs, fmt.Errorf("%s:%d: %s", at.File, at.Line, message.Text))
	}
	return errors.Join(errs...)
}
