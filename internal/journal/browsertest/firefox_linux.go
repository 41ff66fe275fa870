package browsertest

import "syscall"

// diesWithParent ends Firefox even when no cleanup runs, as after go test's own timeout.
func diesWithParent() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
