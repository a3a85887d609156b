# A repository whose working tree misspells a selector that origin/main has right.
git init --quiet
git add deploy
git -c user.name=test -c user.email=test@example.com commit --quiet --message 'Add web'
git update-ref refs/remotes/origin/main HEAD
sed -i 's/pool: general/pool: genral/' deploy/web.yaml
