//go:build !linux

package browsertest

import "syscall"

// diesWithParent asks for nothing: on these systems, only the test's cleanup ends Firefox.
func diesWithParent() *syscall.SysProcAttr { return nil }
