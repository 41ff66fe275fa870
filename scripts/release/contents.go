package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"log"
	"os"
	"regexp"
	"slices"
	"strings"
)

// file is an entry of an archive. Its name has forward slashes.
type file struct {
	name string
	mode fs.FileMode
	data []byte
}

// collect reads some files and folders whole.
func collect(from fs.FS, mode fs.FileMode, paths ...string) ([]file, error) {
	var files []file
	for _, path := range paths {
		err := fs.WalkDir(from, path, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(from, name)
			files = append(files, file{name, mode, data})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)

// licences returns the names of the licence files at the top of a module.
func licences(module fs.FS) []string {
	names, _ := fs.Glob(module, "*") // the pattern is valid
	return slices.DeleteFunc(names, func(name string) bool { return !licenceName.MatchString(name) })
}

// documents returns what every archive has beside the programs.
func documents(checkout fs.FS) ([]file, error) {
	own := licences(checkout)
	files, err := collect(checkout, 0o644, append(own, "README.md", "docs", "deploy")...)
	if err != nil {
		return nil, fmt.Errorf("%w; run this from the top of the checkout", err)
	}
	if len(own) == 0 {
		log.Print("warning: there is no LICENSE file to pack")
	}
	return files, nil
}

// notices gathers the licences of Go and of the modules that the programs link, which ask to travel
// with every copy.
func notices(env []string) (file, error) {
	const format = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}|{{.Dir}}{{end}}{{end}}`
	listed, err := output(env, "go", "list", "-deps", "-f", format, "./cmd/...")
	if err != nil {
		return file{}, err
	}
	root, err := output(env, "go", "env", "GOROOT")
	if err != nil {
		return file{}, err
	}
	modules := append(strings.FieldsFunc(listed, func(r rune) bool { return r == '\n' }), "Go|"+root)
	slices.Sort(modules)

	var text bytes.Buffer
	for _, module := range slices.Compact(modules) {
		name, dir, _ := strings.Cut(module, "|")
		found, err := collect(os.DirFS(dir), 0, licences(os.DirFS(dir))...)
		if err != nil {
			return file{}, err
		}
		if len(found) == 0 {
			log.Printf("warning: found no licence for %s", name)
		}
		for _, licence := range found {
			fmt.Fprintf(&text, "==== %s: %s\n\n%s\n\n", name, licence.name, licence.data)
		}
	}
	return file{"THIRD-PARTY.txt", 0o644, text.Bytes()}, nil
}
