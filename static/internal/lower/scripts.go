package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/evanw/esbuild/pkg/api"
)

// libraries are the folders under js that are each served as one module, which pages and games import.
// So a page makes few requests, and a module's state exists once.
var libraries = []string{"shared", "play"}

// bundleScripts adds a file for each library, each page's script and each game's. Any other module is
// copied into those that import it.
func bundleScripts(folder string, files fstest.MapFS) error {
	root, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	matching := func(pattern string) []string {
		names, _ := fs.Glob(os.DirFS(root), pattern) // the patterns are well formed
		return names
	}
	served := map[string][]string{}
	for _, name := range append(matching("js/*.js"), matching("js/games/*.js")...) {
		served[name] = []string{name}
	}
	for _, library := range libraries {
		served["js/"+library+".js"] = matching("js/" + library + "/*.js")
	}
	var failures error
	for name, modules := range served {
		code, err := bundle(root, name, modules)
		files[name], failures = &fstest.MapFile{Data: code}, errors.Join(failures, err)
	}
	return failures
}

// bundle returns the file that is served under a name, and exports all that the modules do.
func bundle(root, name string, modules []string) ([]byte, error) {
	var entry strings.Builder
	for _, module := range modules {
		fmt.Fprintf(&entry, "export * from %q;\n", "./"+module)
	}
	result := api.Build(api.BuildOptions{
		AbsWorkingDir: root, Stdin: &api.StdinOptions{Contents: entry.String(), ResolveDir: root},
		Bundle: true, Plugins: []api.Plugin{importLibraries(name)}, Engines: oldest, Format: api.FormatESModule, Charset: api.CharsetUTF8,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true, LegalComments: api.LegalCommentsNone,
	})
	if err := complaints(result.Errors, result.Warnings); err != nil {
		return nil, err
	}
	return result.OutputFiles[0].Contents, nil
}

// importLibraries has the file of a name import the other libraries, in place of copying their modules.
func importLibraries(name string) api.Plugin {
	toScripts := "./"
	if path.Dir(name) != "js" {
		toScripts = "../"
	}
	return api.Plugin{Name: "libraries", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: `^\.`}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			folder := filepath.Base(filepath.Dir(filepath.Join(args.ResolveDir, args.Path)))
			if !slices.Contains(libraries, folder) || name == "js/"+folder+".js" {
				return api.OnResolveResult{}, nil
			}
			return api.OnResolveResult{Path: toScripts + folder + ".js", External: true}, nil
		})
	}}
}
