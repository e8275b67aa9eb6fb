package main

import (
	"context"
	"fmt"

	"github.com/parlour/parlour/rooms/sqlite"
)

type backupCommand struct {
	dataFolder

	File string `arg:"" help:"The file to write. It must not exist yet."`
}

func (backupCommand) Help() string {
	return `To restore, copy the file to parlour.db in an empty folder, and serve that folder.

Examples:

	parlour backup friday.db
	parlour backup /mnt/stick/friday.db --data ./evening`
}

func (c backupCommand) Run(ctx context.Context, std streams) error {
	dir, err := c.path()
	if err != nil {
		return err
	}
	if err := sqlite.Backup(ctx, dir, c.File); err != nil {
		return err
	}
	_, err = fmt.Fprintln(std.out, "Backed up to", printable(c.File))
	return err
}
