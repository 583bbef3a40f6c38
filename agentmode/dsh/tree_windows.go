package dsh

import (
	"bytes"
	"os/exec"

	"golang.org/x/sys/windows"
)

// runTree is CombinedOutput, except that the end of cmd's context ends all that it started.
func runTree(cmd *exec.Cmd) ([]byte, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	defer windows.CloseHandle(job)
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	cmd.Cancel = func() error {
		_ = windows.TerminateJobObject(job, 1)
		return cmd.Process.Kill() // in case it has not joined the job
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	_ = cmd.Process.WithHandle(func(process uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	err = cmd.Wait()
	return output.Bytes(), err
}
