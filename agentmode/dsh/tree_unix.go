//go:build unix

package dsh

import (
	"os/exec"
	"syscall"
)

// runTree is CombinedOutput, except that the end of cmd's context ends all that it started.
func runTree(cmd *exec.Cmd) ([]byte, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd.CombinedOutput()
}
