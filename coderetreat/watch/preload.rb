# `watch` has RSpec load this first. After an `exit`, RSpec sums up the examples so far as if they
# were all, so this prints a line that runner_output.toml knows.
RSpec.configure do |config|
  config.after(:suite) do
    if $!.is_a?(SystemExit)
      STDERR.puts "\ncoderetreat: the code exited among the tests, at #{$!.backtrace.first}"
    end
  end
end
