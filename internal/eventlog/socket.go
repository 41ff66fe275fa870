package eventlog

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

const (
	socketName = "socket"
	// maxSocketPath is below every system's limit, of which the lowest is 104 bytes.
	maxSocketPath = 100
)

// runDirs returns where a database's socket may be. The folder beside the file is found whatever
// the environment of either process. The other is for file systems that cannot hold a socket.
func runDirs(path string) []string {
	dirs := []string{path + ".run"}
	if cache, err := os.UserCacheDir(); err == nil {
		dirs = append(dirs, filepath.Join(cache, "cronista", Sum([]byte(path)).String()[:16]))
	}
	return dirs
}

// listen opens the socket inside a folder that only this user can enter, so that it is private from
// its first instant. The caller holds the database's lock, so whatever is in the folder is stale.
func listen(dir string) (listener *net.UnixListener, err error) {
	if err := os.MkdirAll(dir, privateDir); err != nil {
		return nil, err
	}
	if err := makePrivate(dir); err != nil {
		return nil, err
	}
	clearRunDir(dir)
	err = withShortPath(dir, func(address string) error {
		listener, err = net.ListenUnix("unix", &net.UnixAddr{Name: address, Net: "unix"})
		return err
	})
	if err != nil {
		_ = os.Remove(dir)
		return nil, err
	}
	listener.SetUnlinkOnClose(false)                          // its address may have been a link, now gone
	_ = os.Chmod(filepath.Join(dir, socketName), privateFile) // the folder already protects it
	return listener, nil
}

func makePrivate(dir string) error {
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return fmt.Errorf("%s is not a folder", dir)
	}
	if err := os.Chmod(dir, privateDir); err != nil {
		return err
	}
	if info, err = os.Lstat(dir); err == nil && runtime.GOOS != "windows" && info.Mode().Perm() != privateDir {
		return fmt.Errorf("%s cannot be made private: %w", dir, fs.ErrPermission)
	}
	return err
}

// clearRunDir removes the socket and any unfinished backup, and nothing else.
func clearRunDir(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if spool, _ := filepath.Match(spoolPattern, entry.Name()); spool || entry.Name() == socketName {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

func dial(path string) (conn net.Conn, err error) {
	for _, dir := range runDirs(path) {
		if _, err = os.Lstat(filepath.Join(dir, socketName)); err != nil {
			continue
		}
		err = withShortPath(dir, func(address string) error {
			conn, err = net.DialTimeout("unix", address, time.Second)
			return err
		})
		if err == nil {
			return conn, nil
		}
	}
	return nil, err
}

// withShortPath calls use with an address for the socket in dir. If the true one is too long, it
// goes through a symbolic link that lasts only for the call.
func withShortPath(dir string, use func(address string) error) error {
	if address := filepath.Join(dir, socketName); len(address) <= maxSocketPath {
		return use(address)
	}
	var failures error
	for _, base := range []string{os.TempDir(), "/tmp"} {
		temp, err := os.MkdirTemp(base, "cronista")
		if err != nil {
			failures = errors.Join(failures, err)
			continue
		}
		link := filepath.Join(temp, "d")
		address := filepath.Join(link, socketName)
		usable := len(address) <= maxSocketPath && os.Symlink(dir, link) == nil
		if usable {
			err = use(address)
		}
		_ = os.Remove(link)
		_ = os.Remove(temp)
		if usable {
			return err
		}
	}
	return errors.Join(fmt.Errorf("the path %s is too long for a socket", dir), failures)
}
