"""The files in which a C# project lists its NuGet packages."""
