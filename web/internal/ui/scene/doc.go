// Package scene has the parts that all scenes of the big screen are built from, in a quiz or not.
package scene
