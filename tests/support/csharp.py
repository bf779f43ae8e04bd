"""The texts of small C# project files."""

PLAIN = '<Project Sdk="Microsoft.NET.Sdk">\n</Project>\n'
CENTRAL = (
    "<Project>\n  <PropertyGroup>\n"
    "    <ManagePackageVersionsCentrally>true</ManagePackageVersionsCentrally>\n"
    "  </PropertyGroup>\n</Project>\n"
)


def project(*items, sdk="Microsoft.NET.Sdk", properties=""):
    return f'<Project Sdk="{sdk}">\n{properties}<ItemGroup>{"".join(items)}</ItemGroup>\n</Project>'


def package(name):
    return f'<PackageReference Include="{name}" Version="1.0.0" />'
