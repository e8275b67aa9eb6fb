// Package guest has a guest's page of results, and the keepsake of their evening.
package guest
