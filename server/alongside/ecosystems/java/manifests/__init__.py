"""Maven's and Gradle's files. A package is an artifact, named as `group:artifact`."""
