// Command release cross-builds the release archives and their checksums. Run it from the top of the
// checkout:
//
//	go run ./scripts/release -version v1.0.0
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const everyTarget = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64"

var versionShape = regexp.MustCompile(`^\w[\w.+-]*$`)

func main() {
	log.SetFlags(0)
	log.SetPrefix("release: ")
	var r release
	flag.StringVar(&r.version, "version", "", "the version to stamp (default: from git describe)")
	flag.StringVar(&r.out, "out", "dist", "the folder to write to")
	targets := flag.String("targets", everyTarget, "the systems to build for")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("unexpected %q; give a version with -version", flag.Arg(0))
	}
	if err := r.run(strings.Split(*targets, ",")); err != nil {
		log.Fatal(err)
	}
}

type release struct {
	version, out string
	// date is that of every file in the archives, so that a commit always gives the same bytes.
	date time.Time
}

func (r release) run(targets []string) error {
	if err := r.identify(); err != nil {
		return err
	}
	shared, err := documents(os.DirFS("."))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(r.out, 0o755); err != nil {
		return err
	}
	var sums strings.Builder
	for _, target := range targets {
		name, archive, err := r.archive(target, shared)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := r.save(name, archive); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return r.save("SHA256SUMS", []byte(sums.String()))
}

// identify takes the date, and the version if none was given, from the checkout.
func (r *release) identify() (err error) {
	if r.version == "" {
		if r.version, err = output(nil, "git", "describe", "--tags", "--always", "--dirty"); err != nil {
			return fmt.Errorf("give a version with -version, since git has none: %w", err)
		}
	}
	if !versionShape.MatchString(r.version) {
		return fmt.Errorf("%q cannot be a version: give one like v1.0.0", r.version)
	}
	r.date = time.Now()
	committed, _ := output(nil, "git", "log", "-1", "--format=%ct") // there may be no history
	if seconds, err := strconv.ParseInt(committed, 10, 64); err == nil {
		r.date = time.Unix(seconds, 0)
	}
	return nil
}

// archive builds the programs for a target, and packs them with the shared files.
func (r release) archive(target string, shared []file) (name string, data []byte, err error) {
	system, arch, ok := strings.Cut(target, "/")
	if !ok {
		return "", nil, errors.New("a target looks like linux/arm64")
	}
	env := []string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + arch}
	files, err := r.programs(env)
	if err != nil {
		return "", nil, err
	}
	licences, err := notices(env)
	if err != nil {
		return "", nil, err
	}
	files = append(append(files, licences), shared...)

	folder := strings.Join([]string{"cronista", r.version, strings.Replace(system, "darwin", "macos", 1), arch}, "-")
	pack, suffix := packTar, ".tar.gz"
	if system == "windows" {
		pack, suffix = packZip, ".zip"
	}
	data, err = pack(folder, r.date.UTC(), files)
	return folder + suffix, data, err
}

func (r release) programs(env []string) ([]file, error) {
	dir, err := os.MkdirTemp("", "cronista-release-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	stamp := "-s -w -X cronista/internal/version.version=" + r.version
	if _, err := output(env, "go", "build", "-trimpath", "-ldflags", stamp, "-o", dir, "./cmd/..."); err != nil {
		return nil, err
	}
	return collect(os.DirFS(dir), 0o755, ".")
}

func (r release) save(name string, data []byte) error {
	path := filepath.Join(r.out, name)
	if err := os.WriteFile(path, data, 0o644); err != nil {
		return err
	}
	fmt.Println(path)
	return nil
}

// output runs a program with some more variables, and returns what it printed.
func output(env []string, program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), env...)
	out, err := cmd.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s %s: %s", program, args[0], strings.TrimSpace(string(failed.Stderr)))
	}
	return strings.TrimSpace(string(out)), err
}
