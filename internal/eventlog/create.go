package eventlog

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	bolt "go.etcd.io/bbolt"
)

// Create makes a new database and lets fill, if it is not nil, write to it. The file takes its
// name only when all has gone well. If the name is taken, the error is fs.ErrExist.
func Create(path string, fill func(*DB) error) error {
	path, err := resolve(path)
	if err != nil {
		return err
	}
	return writeAtomically(path, false, func(temp *os.File) error {
		if err := initialise(temp.Name()); err != nil {
			return fmt.Errorf("cannot create the database %s: %w", path, cause(err))
		}
		if fill == nil {
			return nil
		}
		db, err := Open(temp.Name())
		if err != nil {
			return err
		}
		return errors.Join(fill(db), db.Close())
	})
}

// Fill runs fill on the database at path. If there is none, it is created only if fill returns nil.
func Fill(path string, fill func(*DB) error) error {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return Create(path, fill)
	}
	db, err := Open(path)
	if err != nil {
		return err
	}
	return errors.Join(fill(db), db.Close())
}

func initialise(path string) error {
	db, err := bolt.Open(path, privateFile, &bolt.Options{Timeout: lockTimeout})
	if err != nil {
		return err
	}
	err = db.Update(func(tx *bolt.Tx) error {
		meta, err := tx.CreateBucket([]byte(metaBucket))
		if err != nil {
			return err
		}
		return meta.Put([]byte(formatKey), []byte(strconv.Itoa(Format)))
	})
	return errors.Join(err, db.Close())
}

// writeAtomically has write fill a private file beside path, and then gives it that name.
func writeAtomically(path string, replace bool, write func(*os.File) error) error {
	dir := filepath.Dir(path)
	temp, err := os.CreateTemp(dir, spoolPattern)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot create %s: its folder does not exist", path)
	} else if err != nil {
		return fmt.Errorf("cannot create %s: %w", path, cause(err))
	}
	defer os.Remove(temp.Name())
	defer temp.Close()

	if err := write(temp); err != nil {
		return err
	}
	if err = errors.Join(temp.Sync(), temp.Close()); err == nil {
		err = rename(temp.Name(), path, replace)
	}
	if err != nil {
		return fmt.Errorf("cannot create %s: %w", path, cause(err))
	}
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync() // not every system can sync a folder
		_ = folder.Close()
	}
	return nil
}

func rename(from, to string, replace bool) error {
	if !replace {
		// A link fails if the name is taken, even in a race, but some file systems have no links.
		if err := os.Link(from, to); err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
		if _, err := os.Lstat(to); err == nil {
			return fs.ErrExist
		}
	}
	return os.Rename(from, to)
}

// cause drops the name of a temporary file from an error.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}
