package eventlog

import (
	"os"
	"syscall"

	bolt "go.etcd.io/bbolt"
)

// release takes the file's pages out of the process's resident memory. They stay in the system's
// cache, and come back if they are touched. The open transaction keeps the mapping in place.
func release(tx *bolt.Tx) { advise(tx, syscall.MADV_DONTNEED) }

// readAhead undoes bbolt's advice that access is random, which makes a scan of a cold file crawl.
func readAhead(tx *bolt.Tx) { advise(tx, syscall.MADV_NORMAL) }

func advise(tx *bolt.Tx, advice uintptr) {
	// It is only advice: if it is refused, the process is just larger or slower.
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, tx.DB().Info().Data, uintptr(tx.Size()), advice)
}

// unlock is for a file that cannot be unmapped, whose lock would outlast closing it.
func unlock(f *os.File) { _ = syscall.Flock(int(f.Fd()), syscall.LOCK_UN) }
