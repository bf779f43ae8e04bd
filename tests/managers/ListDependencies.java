import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Parent;
import org.apache.maven.model.Repository;
import org.apache.maven.model.building.*;
import org.apache.maven.model.resolution.ModelResolver;

/**
 * Has Maven build the effective model of poms, and writes each one's dependencies to a list.
 * The arguments are a repository's folder, and then each pom with the path of its list.
 */
public class ListDependencies {
    public static void main(String[] arguments) throws Exception {
        for (int i = 1; i < arguments.length; i += 2) {
            var request = new DefaultModelBuildingRequest()
                    .setPomFile(new File(arguments[i]))
                    .setSystemProperties(System.getProperties())
                    .setModelResolver(new Folder(Path.of(arguments[0])));
            Files.write(Path.of(arguments[i + 1]), read(request));
        }
    }

    static List<String> read(ModelBuildingRequest request) {
        var lines = new ArrayList<String>();
        try {
            var result = new DefaultModelBuilderFactory().newInstance().build(request);
            result.getProblems().forEach(problem -> lines.add("error: " + problem));
            for (var each : result.getEffectiveModel().getDependencies()) {
                var name = each.getGroupId() + ":" + each.getArtifactId();
                lines.add(each.getScope() + " " + name + ":" + each.getVersion());
            }
        } catch (ModelBuildingException refusal) {
            refusal.getProblems().forEach(problem -> lines.add("error: " + problem));
        }
        return lines;
    }

    record Folder(Path root) implements ModelResolver {
        public ModelSource resolveModel(String group, String artifact, String version) {
            var folder = root.resolve(group.replace('.', '/')).resolve(artifact).resolve(version);
            return new FileModelSource(folder.resolve(artifact + "-" + version + ".pom").toFile());
        }

        public ModelSource resolveModel(Parent parent) {
            return resolveModel(parent.getGroupId(), parent.getArtifactId(), parent.getVersion());
        }

        public ModelSource resolveModel(Dependency bom) {
            return resolveModel(bom.getGroupId(), bom.getArtifactId(), bom.getVersion());
        }

        public void addRepository(Repository repository) {}

        public void addRepository(Repository repository, boolean replace) {}

        public ModelResolver newCopy() {
            return this;
        }
    }
}
