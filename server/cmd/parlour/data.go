package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// dataFolder is the flag of the commands that work on stored data.
type dataFolder struct {
	Data string `env:"PARLOUR_DATA" placeholder:"DIR" help:"Where rooms are kept. By default, parlour in your data folder."`
}

func (d dataFolder) path() (string, error) {
	if d.Data != "" {
		return d.Data, nil
	}
	base, err := userDataDir()
	if err != nil {
		return "", fmt.Errorf("finding your data folder: %w; name one with --data", err)
	}
	return filepath.Join(base, "parlour"), nil
}

// userDataDir follows each system's custom. The standard library knows only where settings go,
// which is the same place on macOS and Windows.
func userDataDir() (string, error) {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return os.UserConfigDir()
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
