//go:build !linux

package eventlog

import (
	"os"

	bolt "go.etcd.io/bbolt"
)

// Other systems are left to manage the mapping; see mmap_linux.go.

func release(*bolt.Tx)   {}
func readAhead(*bolt.Tx) {}
func unlock(*os.File)    {}
