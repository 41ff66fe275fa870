package chronicle

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"cronista/internal/journal"
)

// staging is where a build's files wait until all are written, so that a failure changes nothing.
const staging = ".cronista-building"

// folder is where a chronicle is built. No path, whatever a manifest or a link says, leaves it.
type folder struct {
	root     *os.Root
	previous manifest
	// staged holds the digest of each file written.
	staged map[string]string
	// shelf is told of each picture that is in the folder, or staged.
	shelf shelf
}

func openFolder(dir string) (*folder, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, fmt.Errorf("make the chronicle's folder: %w", err)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fmt.Errorf("open the chronicle's folder: %w", err)
	}
	f := &folder{root: root, staged: map[string]string{}}
	if f.previous, err = readManifest(root); err != nil {
		return nil, errors.Join(err, root.Close())
	}
	if err := errors.Join(root.RemoveAll(staging), root.MkdirAll(staging, 0o755)); err != nil {
		return nil, errors.Join(fmt.Errorf("write in %s: %w", dir, err), root.Close())
	}
	return f, nil
}

func (f *folder) close() {
	_ = f.root.RemoveAll(staging) // the next build tries again
	_ = f.root.Close()
}

func (f *folder) has(name string) bool { return f.staged[name] != "" }

// write stages a file.
func (f *folder) write(name string, content func(io.Writer) error) error {
	if err := f.root.MkdirAll(path.Join(staging, path.Dir(name)), 0o755); err != nil {
		return err
	}
	file, err := f.root.Create(path.Join(staging, name))
	if err != nil {
		return err
	}
	sum := sha256.New()
	w := bufio.NewWriterSize(io.MultiWriter(file, sum), 64<<10)
	if err = content(w); err == nil {
		err = w.Flush()
	}
	f.staged[name] = hex.EncodeToString(sum.Sum(nil))
	return cmp.Or(err, file.Close())
}

// keep stages a file whose name stands for its content, unless it has been already.
func (f *folder) keep(name string, data []byte) error {
	if f.has(name) {
		return nil
	}
	f.shelf.put(name, func() ([]byte, error) { return f.root.ReadFile(path.Join(staging, name)) })
	return f.write(name, writing(data))
}

// publish moves the staged files into place and removes the stale ones. side is their pictures' limit.
func (f *folder) publish(l *journal.Log, o Options, side int) error {
	stillValid, err := f.previous.stillValid(l, o.Viewer)
	if err != nil {
		return err
	}
	next := manifest{Campaign: l.ID, Viewer: o.Viewer, Last: l.Last}
	for name, sum := range f.staged {
		file := builtFile{Name: name, SHA256: sum, Single: o.besideSite()}
		if holdsPictures(name, o) {
			file.Side = side
		}
		next.Files = append(next.Files, file)
	}
	var stale []string
	for _, old := range f.previous.Files {
		switch {
		case f.has(old.Name):
		case stillValid && (old.Single || o.besideSite()):
			next.Files = append(next.Files, old)
		default:
			stale = append(stale, old.Name)
		}
	}
	slices.SortStableFunc(next.Files, func(a, b builtFile) int { return cmp.Compare(a.Name, b.Name) })
	fresh := slices.Sorted(maps.Keys(f.staged))
	if err := f.checkOurs(slices.Concat(fresh, stale)); err != nil {
		return err
	}
	// Should the build be cut short, the next one must know both the old files and the new.
	if err := f.writeManifest(manifest{Campaign: l.ID, Files: slices.Concat(f.previous.Files, next.Files)}); err != nil {
		return err
	}
	if err := f.replace(stale, fresh); err != nil {
		return err
	}
	return f.writeManifest(next)
}

// checkOurs fails if any of the names is taken by something that no build wrote.
func (f *folder) checkOurs(names []string) error {
	listed := map[builtFile]bool{}
	for _, old := range f.previous.Files {
		listed[builtFile{Name: old.Name, SHA256: old.SHA256}] = true
	}
	for _, name := range names {
		sum, err := f.digest(name)
		switch shown := filepath.Join(f.root.Name(), name); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return fmt.Errorf("check %s: %w", shown, err)
		case sum != "" && (sum == f.staged[name] || listed[builtFile{Name: name, SHA256: sum}]):
		case f.previous.lists(name):
			return fmt.Errorf("%s has been changed since it was built, and building would lose that; move or delete it, or build into another folder", shown)
		default:
			return fmt.Errorf("%s is not from an earlier build, and building would overwrite it; move it, or build into another folder", shown)
		}
	}
	return nil
}

// digest returns a file's SHA-256, or "" for anything but a regular file.
func (f *folder) digest(name string) (string, error) {
	info, err := f.root.Lstat(name)
	if err != nil || !info.Mode().IsRegular() {
		return "", err
	}
	file, err := f.root.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return hex.EncodeToString(sum.Sum(nil)), err
}

func (f *folder) replace(stale, fresh []string) error {
	for _, name := range stale {
		if err := f.root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if dir := path.Dir(name); dir != "." {
			if info, err := f.root.Lstat(dir); err == nil && info.IsDir() {
				_ = f.root.Remove(dir) // fails, as it should, unless that was its last file
			}
		}
	}
	for _, name := range fresh {
		if err := f.root.MkdirAll(path.Dir(name), 0o755); err != nil {
			return err
		}
		if err := f.root.Rename(path.Join(staging, name), name); err != nil {
			return err
		}
	}
	return nil
}

func (f *folder) writeManifest(m manifest) error {
	data, err := json.MarshalIndent(m, "", "\t")
	if err != nil {
		return err
	}
	staged := path.Join(staging, manifestName)
	if err := f.root.WriteFile(staged, append(data, '\n'), 0o644); err != nil {
		return err
	}
	return f.root.Rename(staged, manifestName)
}
